"use strict";

const turns = [...document.querySelectorAll("[data-turn]")];
const reveal = document.getElementById("reveal");
const votes = new Map();

// A browser may refuse storage to a local file. The votes then last until the page is closed.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const keyOf = (turn) => `demeanor-compare-${turn.dataset.turn}`;

function draw() {
  document.body.classList.toggle("revealed", reveal.checked);
  document.getElementById("figures").hidden = !reveal.checked;
  const counted = [];
  for (const turn of turns) {
    const vote = votes.get(keyOf(turn));
    const known = Boolean(vote) || reveal.checked;
    if (vote) counted.push("all", ...vote.split(" "));
    for (const named of turn.querySelectorAll(".named")) named.hidden = !known;
    for (const button of turn.querySelectorAll("[data-vote]")) {
      // Not `disabled`, which would take the keyboard's place on the page with it.
      button.setAttribute("aria-disabled", known);
      button.setAttribute("aria-pressed", button.dataset.vote === vote);
      button.tabIndex = known ? -1 : 0;
    }
  }
  for (const count of document.querySelectorAll("[data-count]")) {
    count.textContent = counted.filter((name) => name === count.dataset.count).length;
  }
}

for (const turn of turns) {
  votes.set(keyOf(turn), stored((storage) => storage.getItem(keyOf(turn))));
  turn.addEventListener("click", (event) => {
    const vote = event.target.dataset.vote;
    if (!vote || votes.get(keyOf(turn)) || reveal.checked) return;
    votes.set(keyOf(turn), vote);
    stored((storage) => storage.setItem(keyOf(turn), vote));
    draw();
  });
}

document.getElementById("clear").addEventListener("click", () => {
  if (![...votes.values()].some(Boolean) || !confirm("Clear your votes on this page?")) return;
  for (const key of votes.keys()) stored((storage) => storage.removeItem(key));
  votes.clear();
  draw();
});
reveal.addEventListener("change", draw);
draw();
