/* The exam clock. The server keeps the time: this only counts down from what it said, and reloads at the end. */
(() => {
  "use strict";
  const clock = document.querySelector(".exam-clock");
  const [timer, alert] = ["timer", "alert"].map((role) => clock.querySelector(`[role=${role}]`));
  const sentAt = performance.timeOrigin + (performance.getEntriesByType("navigation")[0]?.responseStart ?? 0);
  const endsAt = sentAt + clock.dataset.secondsLeft * 1000;
  const two = (number) => String(number).padStart(2, "0");
  let reloading = false;

  function tick() {
    const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
    const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
    timer.textContent = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(left % 60)} left`;
    timer.hidden = false;
    clock.classList.toggle("ending", left <= 300);
    const warning = left <= 60 ? "Less than a minute is left." : left <= 300 ? "Less than five minutes are left." : "";
    if (alert.textContent !== warning) alert.textContent = warning;
    if (left <= 10) document.dispatchEvent(new Event("nestmark:save"));
    if (Date.now() > endsAt + 1000 && navigator.onLine && !reloading) {
      reloading = true;
      location.reload();
    }
  }

  tick();
  setInterval(tick, 250);
})();
