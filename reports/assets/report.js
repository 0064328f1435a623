// Extras only: the page is complete without them. Search, filters, copy buttons, the theme, keys and printing.
"use strict";
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const root = document.documentElement;
  const findings = all(".finding");

  const theme = document.getElementById("theme");
  theme.hidden = false;
  theme.onclick = () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
  };

  for (const snippet of all(".snippet")) {
    const text = snippet.querySelector("pre");
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
    button.onclick = async () => {
      try {
        await navigator.clipboard.writeText(text.textContent + "\n");
        button.textContent = "Copied";
      } catch {
        getSelection().selectAllChildren(text); // plain http has no clipboard
        button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
      }
      setTimeout(() => (button.textContent = "Copy"), 1500);
    };
    snippet.querySelector("figcaption").append(button);
  }

  const filters = document.getElementById("filters");
  const search = document.getElementById("search");
  if (filters) {
    const rule = document.getElementById("rule");
    const notes = document.getElementById("notes");
    const texts = findings.map((finding) => finding.textContent.toLowerCase());
    for (const name of new Set(findings.map((finding) => finding.dataset.rule))) rule.add(new Option(name));
    filters.hidden = false;
    filters.oninput = () => {
      const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
      const severities = all("#filters input:checked").map((box) => box.value);
      findings.forEach((finding, i) => {
        const wanted = severities.includes(finding.dataset.severity) && ["", finding.dataset.rule].includes(rule.value);
        finding.hidden = !wanted || !words.every((word) => texts[i].includes(word));
      });
      const shown = findings.filter((finding) => !finding.hidden).length;
      document.getElementById("shown").value = shown < findings.length ? `${shown} of ${findings.length}` : "";
      if (!notes) return;
      notes.hidden = !notes.querySelector(".finding:not([hidden])");
      notes.open = shown < findings.length;
    };
  }

  const reveal = (element) => {
    for (let fold = element; fold; fold = fold.parentElement.closest("details")) {
      fold.hidden = false;
      fold.open = true;
    }
  };
  const followLink = () => {
    const target = document.getElementById(location.hash.slice(1));
    if (!target?.matches(".finding")) return;
    reveal(target);
    target.scrollIntoView();
  };
  addEventListener("hashchange", followLink);
  followLink();

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") event.target.blur();
    if (event.target.matches("input[type=search], select")) return;
    if (event.key === "/" && search) {
      event.preventDefault();
      search.focus();
    }
    const step = { j: 1, k: -1 }[event.key];
    if (!step) return;
    const shown = findings.filter((finding) => !finding.hidden);
    const next = shown[Math.max(0, shown.indexOf(event.target.closest(".finding")) + step)];
    if (!next) return;
    reveal(next.parentElement.closest("details"));
    next.querySelector("summary").focus();
  });

  let unfolded = [];
  addEventListener("beforeprint", () => {
    unfolded = all(".finding:not(.note):not([open]), .finding.error td > .more:not([open])");
    for (const fold of unfolded) fold.open = true;
  });
  addEventListener("afterprint", () => unfolded.forEach((fold) => (fold.open = false)));
})();
