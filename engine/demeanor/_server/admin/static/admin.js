// What Back, reload and a double click do to any form. The server refuses a stale write with or without this.
"use strict";

const DOUBLE_CLICK_MS = 1500;
const posted = "posted" in document.currentScript.dataset;
const arrival = performance.getEntriesByType("navigation")[0]?.type;
const returning = arrival === "back_forward" || (arrival === "reload" && history.state?.posted);
const kept = (returning && !posted && history.state) || { posted, forms: {} };

// The answer to a post takes the address of its form, so that a return to it posts nothing and repeats no notice.
const address = new URL((posted && document.referrer) || location.href);
address.searchParams.delete("done");
address.hash = location.hash;
if (address.origin === location.origin) history.replaceState(kept, "", address);

const posts = () => [...document.querySelectorAll("form[method=post]")];
const target = (form) => form.getAttribute("action");
const nameOf = (form) => `${target(form)} ${posts().filter((each) => target(each) === target(form)).indexOf(form)}`;
const ticks = (control) => control.type === "checkbox" || control.type === "radio";
const keyOf = (control) => (ticks(control) ? `${control.name}=${control.value}` : control.name);
const controls = (form) =>
  [...form.querySelectorAll("input, select, textarea")].filter(
    (control) => control.name !== "token" && control.type !== "file" && control.type !== "password",
  );

// Hidden fields go too. A browser would put typed values over a fresh version, and the save would pass as current.
function keep(form) {
  const values = controls(form).map((control) => [keyOf(control), ticks(control) ? control.checked : control.value]);
  kept.forms[nameOf(form)] = Object.fromEntries(values);
  history.replaceState(kept, "");
}

function restore(form) {
  const values = kept.forms[nameOf(form)];
  if (!values) return;
  for (const control of controls(form)) {
    if (keyOf(control) in values) control[ticks(control) ? "checked" : "value"] = values[keyOf(control)];
  }
  if (kept.posted && "repeatable" in form.dataset) form.submit();
}

addEventListener("DOMContentLoaded", () => {
  const typedIn = posts().filter((form) => controls(form).some((control) => control.type !== "hidden"));
  typedIn.forEach(posted ? keep : restore);
});

let pause;
for (const kind of ["input", "change"]) {
  addEventListener(kind, ({ target: { form } }) => {
    if (!posts().includes(form)) return;
    clearTimeout(pause);
    if (kind === "change") keep(form);
    else pause = setTimeout(keep, 300, form); // browsers limit how often the history may be written
  });
}

let sent = -Infinity;
addEventListener("submit", (event) => {
  if (!posts().includes(event.target)) return;
  if (event.timeStamp - sent < DOUBLE_CLICK_MS) return event.preventDefault();
  sent = event.timeStamp;
  clearTimeout(pause);
  const busy = document.getElementById("busy");
  busy.querySelector("span").textContent = event.submitter?.dataset.busy ?? "Working";
  busy.hidden = false;
});

addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  sent = -Infinity;
  document.getElementById("busy").hidden = true;
});
