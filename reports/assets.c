#include "reports/assets.h"

const char asset_stylesheet[] = {
#include "reports/assets/report.css.inc"
    0};

const char asset_page_script[] = {
#include "reports/assets/report.js.inc"
    0};

const char asset_plan_runner[] = {
#include "reports/assets/plan.sh.inc"
    0};
