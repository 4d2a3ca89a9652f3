/* The item editor: marks the lines with problems, saves on Ctrl-S, and warns before unsaved work is left. */
(() => {
  "use strict";
  const source = document.getElementById("source");
  let leaving = false;
  const tell = (name, detail) => source.dispatchEvent(new CustomEvent(`nestmark:${name}`, { detail }));

  htmx.onLoad(() => {
    const problems = [...document.querySelectorAll("#preview [data-line]")];
    tell("problems", problems.map((link) => ({ line: Number(link.dataset.line), text: link.parentElement.textContent.trim() })));
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-line]");
    if (!link) return;
    event.preventDefault();
    tell("line", Number(link.dataset.line));
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    document.getElementById("save").click();
  });

  source.form.addEventListener("submit", () => (leaving = true));
  window.addEventListener("beforeunload", (event) => {
    if (!leaving && (source.value !== source.defaultValue || source.hasAttribute("data-unsaved"))) event.preventDefault();
  });
})();
