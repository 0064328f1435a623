/* The files of reports/assets, embedded at build time. */
#ifndef JARCLASH_REPORTS_ASSETS_H
#define JARCLASH_REPORTS_ASSETS_H

extern const char asset_stylesheet[], asset_page_script[], asset_plan_runner[];

#endif
