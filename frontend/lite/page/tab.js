// One tab at a time has the course, or two copies of a lesson would save over each other. The
// newest takes over, and the one before saves and steps aside.

import { make } from "../../lab/dom.js";
import { announce } from "./dialog.js";

const PATIENCE = 10_000; // milliseconds for the other tab to save
const AWAY = "svm-course away";

/** Resolves once this tab has the course, which in a tab that has stepped aside is never. */
export async function takeOver(home, save) {
  if (sessionStorage.getItem(AWAY)) return showAway();
  if (!navigator.locks) return;
  const name = `svm-course tab ${home}`;
  const others = new BroadcastChannel(name);
  const leave = () => {
    sessionStorage.setItem(AWAY, "yes");
    addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
    location.reload(); // which ends the kernels, and lets go of the lock
  };
  others.postMessage("leave");
  await new Promise((taken) => {
    const hold = () => {
      others.onmessage = () => save().then(leave);
      taken(null);
      return new Promise(() => {});
    };
    navigator.locks
      .request(name, { signal: AbortSignal.timeout(PATIENCE) }, hold)
      .catch(async () => {
        if (!others.onmessage) await navigator.locks.request(name, { steal: true }, hold);
      })
      .then(leave, leave);
  });
}

function showAway() {
  sessionStorage.removeItem(AWAY);
  announce(
    "The course is open in another tab",
    "All that you did here is saved. You can close this one.",
    make("button", { onclick: () => location.reload() }, "Use it here"),
  );
  return new Promise(() => {});
}
