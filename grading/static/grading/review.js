/* Keys, a running total and the claim's renewal for review. Every page works without them. */
(() => {
  "use strict";
  const KEYS_OFF = "nestmark.keysOff";
  const RENEW_MS = 45_000;
  const TYPING = "textarea:not([readonly]), select, input:not([type=checkbox], [type=radio], [readonly])";
  const form = document.querySelector("[data-marking]");
  const keysAreOff = () => localStorage.getItem(KEYS_OFF) === "true";

  document.documentElement.classList.toggle("keys-off", keysAreOff());
  for (const control of document.querySelectorAll("[data-key]")) control.ariaKeyShortcuts = control.dataset.key;
  for (const box of document.querySelectorAll("[data-keys-switch]")) {
    box.checked = !keysAreOff();
    box.addEventListener("change", () => {
      localStorage.setItem(KEYS_OFF, !box.checked);
      document.documentElement.classList.toggle("keys-off", !box.checked);
    });
  }

  function controlFor({ key, target, ctrlKey, metaKey, altKey }) {
    const save = document.getElementById("save");
    if (key === "Enter" && (ctrlKey || metaKey)) return save;
    if (key === "Enter" && target.matches(".new-line input")) return form.querySelector("[value=add_line]");
    if (ctrlKey || metaKey || altKey || target.matches(TYPING) || keysAreOff()) return null;
    if (key === "Enter") return target.closest("a, button, summary, .ace_editor") ? null : save;
    return document.querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
  }

  document.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape" && event.target.matches(TYPING)) return event.target.blur();
    // A key that is held down must not mark one answer after another.
    if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) return event.preventDefault();
    const control = controlFor(event);
    if (!control) return;
    event.preventDefault();
    if (event.repeat) return;
    if (control.matches(TYPING)) {
      control.closest("details")?.setAttribute("open", "");
      control.focus();
      if (control.matches("input")) control.select();
      else control.setSelectionRange(control.value.length, control.value.length);
    } else {
      control.click();
      if (control.matches("summary, input")) control.scrollIntoView({ block: "nearest" });
    }
  });

  if (!form) return;
  const start = form.elements.start;
  const quotient = (text) => text.split("/").map(Number).reduce((top, bottom) => top / bottom);
  const outOf = quotient(start.dataset.outOf);
  let unsaved = form.hasAttribute("data-unsaved");
  let sent = false;

  function showTotal() {
    const typed = start.value.trim().replace(",", ".");
    const lines = [...form.querySelectorAll("[data-share]:checked")];
    const from = typed.endsWith("%") ? (quotient(typed.slice(0, -1)) / 100) * outOf : quotient(typed);
    const sum = lines.reduce((total, line) => total + quotient(line.dataset.share) * outOf, from);
    const known = (typed || lines.length) && Number.isFinite(sum);
    form.querySelector("output").value = known ? +Math.min(outOf, Math.max(0, sum)).toFixed(2) : "–";
  }
  showTotal();

  form.addEventListener("input", ({ target }) => {
    unsaved ||= Boolean(target.name);
    showTotal();
  });
  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-sets]");
    if (!button) return;
    start.value = button.dataset.sets;
    // "None" and "Full" are the whole mark, so they let go of any line that would move it.
    for (const line of form.querySelectorAll("[data-share]:not([data-share='0'])")) line.checked = false;
    start.dispatchEvent(new Event("input", { bubbles: true }));
  });
  form.addEventListener("submit", (event) => {
    if (sent) event.preventDefault();
    sent = true;
    setTimeout(() => (sent = false), 5000);
  });
  addEventListener("beforeunload", (event) => unsaved && !sent && event.preventDefault());
  addEventListener("pageshow", () => (sent = false));

  const rival = document.getElementById("rival");
  let active = false;
  for (const type of ["keydown", "pointermove", "scroll"]) addEventListener(type, () => (active = true), true);
  setInterval(() => {
    if (rival && active) htmx.trigger(rival, "renew");
    active = false;
  }, RENEW_MS);
})();
