/* Saves drafts as the student types. Each change is kept in this browser until the server has it, so that it survives
   a reload, an expired sign-in and a dropped connection. */
(() => {
  "use strict";
  const form = document.querySelector("#answers[data-draft-url]");
  if (!form) return;
  const PAUSE_MS = 700, LONGEST_PAUSE_MS = 3000, LONGEST_RETRY_MS = 15000;
  const KEPT = "Your work is kept in this browser";
  const key = `nestmark.drafts:${form.dataset.draftUrl}`;
  const state = document.getElementById("draft-state");
  const clockGap = form.dataset.now - Date.now() / 1000;
  const unsaved = JSON.parse(localStorage.getItem(key)) ?? {};
  let timer, firstChangeAt, saving = false, retryMs = 1000, changes = 0, changesWhenSent = 0;

  const cardOf = (part) => form.querySelector(`[data-card="${CSS.escape(part)}"]`);
  const fieldsOf = (card) => [...card.querySelectorAll(".answer [name]:not([type=file])")];
  const isTicked = (field) => field.type === "radio" || field.type === "checkbox";

  function say(text, trouble = false) {
    if (state.textContent !== text) state.textContent = text;
    state.classList.toggle("trouble", trouble);
  }

  function keep() {
    if (Object.keys(unsaved).length) localStorage.setItem(key, JSON.stringify(unsaved));
    else localStorage.removeItem(key);
  }

  function saveIn(pause) {
    clearTimeout(timer);
    timer = setTimeout(save, pause);
  }

  function changed({ target }) {
    const card = target.closest("[data-card]");
    if (!card || !target.closest(".answer") || target.type === "file") return;
    const values = fieldsOf(card).filter((field) => !isTicked(field) || field.checked).map((field) => [field.name, field.value]);
    unsaved[card.dataset.card] = { at: Date.now() / 1000 + clockGap, values };
    card.toggleAttribute("data-edited", true);
    changes += 1;
    firstChangeAt ??= Date.now();
    saveIn(Math.min(PAUSE_MS, firstChangeAt + LONGEST_PAUSE_MS - Date.now()));
    keep();
  }

  async function save() {
    const sent = Object.entries(unsaved);
    if (!sent.length) return;
    if (saving) return saveIn(100);
    saving = true;
    firstChangeAt = undefined;
    const body = new URLSearchParams([...new FormData(form)].filter(([, value]) => typeof value === "string"));
    for (const [part] of sent) body.append("changed", part);
    const request = { method: "POST", body, redirect: "manual", signal: AbortSignal.timeout(10000), keepalive: `${body}`.length < 60000 };
    const reply = await fetch(form.dataset.draftUrl, request).catch(() => null);
    saving = false;
    if (reply?.status === 204) {
      for (const [part, draft] of sent) if (unsaved[part] === draft) delete unsaved[part];
      keep();
      retryMs = 1000;
      return say(form.querySelector("[data-edited]") ? "Draft saved" : "");
    }
    if (reply?.status === 400 || reply?.status === 413) return say(`Not saved. ${reply.headers.get("Content-Type").startsWith("text/plain") ? await reply.text() : ""}`, true);
    const signedOut = reply && reply.status < 500;
    say(signedOut ? `You may have been signed out. ${KEPT}: reload the page to carry on.` : `${reply?.status === 507 ? "The server's disk is full" : "The server cannot be reached"}. ${KEPT}, and will be saved when it can be.`, true);
    saveIn((retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS)));
  }

  function restore() {
    for (const [part, draft] of Object.entries(unsaved)) {
      const card = cardOf(part);
      if (!card || draft.at < card.dataset.typedAt - 5) {
        delete unsaved[part];
        continue;
      }
      for (const field of fieldsOf(card)) {
        const values = draft.values.filter(([name]) => name === field.name).map(([, value]) => value);
        if (isTicked(field)) field.checked = values.includes(field.value);
        else field.value = values[0] ?? "";
      }
      for (const field of fieldsOf(card).filter((each) => !isTicked(each) || each.checked)) {
        for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
      }
    }
    keep();
  }

  form.addEventListener("input", changed);
  addEventListener("online", save);
  document.addEventListener("nestmark:save", () => saving || save());
  document.addEventListener("visibilitychange", save);

  // Enter submits the part that it was pressed in, so that it spends no attempt at another.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input:not([type=file])")) return;
    event.preventDefault();
    event.target.closest("[data-card]")?.querySelector("[data-submits]")?.click();
  });

  form.addEventListener("htmx:beforeRequest", () => (changesWhenSent = changes));
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) {
      const isOutage = [503, 507].includes(detail.xhr.status);
      const cause = isOutage && new DOMParser().parseFromString(detail.xhr.responseText, "text/html").querySelector("main h1");
      return say(`${cause ? `${cause.textContent}. ` : ""}That did not go through, so try again. ${KEPT}.`, true);
    }
    if (state.classList.contains("trouble")) say("");
    if (changes !== changesWhenSent) return;
    for (const card of form.querySelectorAll("[data-card]")) card.toggleAttribute("data-edited", !card.querySelector("[data-is-submitted]"));
    if (!form.querySelector("[data-edited]")) say("");
  });

  // After the widgets' own scripts have set up.
  addEventListener("load", restore);
})();
