// Shows pictures that were drawn beforehand. It knows nothing of any algorithm.

const SWIPE = 50; // Pixels.
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const byId = (id) => document.getElementById(id);
const upright = matchMedia("(orientation: portrait) and (max-width: 700px)");

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A sandboxed frame may refuse the address bar and storage. The lecture plays without them.
function ifAllowed(act) {
  try {
    return act();
  } catch {
    return null;
  }
}

// The lesson

function unpack(element) {
  const bytes = Uint8Array.from(atob(element.textContent), (byte) => byte.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

const packedOutline = document.querySelector(".outline");
const outline = await unpack(packedOutline);
const batches = document.querySelectorAll(".batch");
const questionAt = new Map(outline.questions.map((question) => [question.step, question]));
const scored = outline.questions.filter((question) => question.answer);
const last = outline.steps - 1;
let current = 0;
let shown = null; // It lags behind `current` while a batch is unpacked.
let unpacked = {};

function batchOf(step) {
  const number = Math.floor(step / outline.batch);
  if (unpacked.number !== number) unpacked = { number, batch: unpack(batches[number]) };
  return unpacked.batch;
}

const slideOf = (step) => outline.slides.findLastIndex((start) => start <= step);
const sectionOf = (step) => outline.sections.findLast(([start]) => start <= step);

// A link names a slide and a step of it, so a change to another slide's length does not break it.
function linkTo(step) {
  const slide = slideOf(step);
  return `#${slide + 1}.${step - outline.slides[slide] + 1}`;
}

function stepOfLink(link) {
  const [, slide, step = 1] = link.match(/^#(\d+)(?:\.(\d+))?$/) ?? [];
  const start = outline.slides[slide - 1];
  if (start === undefined) return 0;
  return Math.min(start + Math.max(step - 1, 0), (outline.slides[slide] ?? outline.steps) - 1);
}

// Answers

const storageKey = `recursion-lab ${packedOutline.textContent}`;
let answers = ifAllowed(() => JSON.parse(sessionStorage.getItem(storageKey))) ?? {};
let latest = null; // The answer just given, which is marked even if it is not the first.

const plain = (text) =>
  text.normalize("NFKC").toLowerCase().replaceAll("−", "-").replace(/\s|\.$/g, "");

function keepAnswers() {
  ifAllowed(() => sessionStorage.setItem(storageKey, JSON.stringify(answers)));
}

function answer(given, right) {
  const question = questionAt.get(shown);
  latest = { step: shown, given, right };
  answers[shown] ??= latest;
  keepAnswers();
  go(question.step + 1);
  byId("next").focus({ preventScroll: true });
}

function choose(number) {
  const question = questionAt.get(shown);
  if (number in (question?.choices ?? [])) {
    answer(question.choices[number], number === question.right);
  }
}

function checkTyped() {
  const given = byId("typed").value.trim();
  if (given) answer(given, plain(given) === plain(questionAt.get(shown).answer));
}

function answerBefore(step) {
  return latest?.step === step - 1 ? latest : answers[step - 1];
}

function showQuiz() {
  const asked = questionAt.get(current);
  const revealed = questionAt.get(current - 1);
  const given = revealed?.answer && !asked ? answerBefore(current) : null;
  const buttons = (asked?.choices ?? []).map((label, number) => {
    const text = asked.lettered ? LETTERS[number] : label;
    const ariaLabel = asked.lettered ? `${text}. ${label}` : label;
    return make("button", { ariaLabel, onclick: () => choose(number) }, text);
  });
  byId("choices").replaceChildren(...buttons);
  byId("choices").ariaLabel = asked?.prompt ?? null;
  byId("choices").hidden = !buttons.length;
  byId("typing").hidden = !asked?.answer || buttons.length > 0;
  byId("typed").value = "";

  // Only the student can tell whether a typed answer says the same in other words.
  const isInDoubt = given && !given.right && !revealed.choices.length;
  let [mark, tone] = [buttons.length ? "Your answer:" : "", ""];
  if (isInDoubt) mark = `You said “${given.given}”`;
  else if (given?.right) [mark, tone] = ["✓ Right", "right"];
  else if (given) [mark, tone] = [`✗ You said “${given.given}”`, "wrong"];
  Object.assign(byId("mark"), { textContent: mark, className: tone });
  byId("claim").hidden = !isInDoubt;
  byId("next").textContent = asked?.answer ? "Reveal →" : "Next →";
  byId("score").textContent = `Score ${countRight()}/${scored.length}`;
}

const countRight = () => scored.filter((question) => answers[question.step]?.right).length;

// Showing a step

function svgOf(drawing, pieces, isWholePage) {
  const spots = drawing.spots.map(
    ([choice, [x, y, width, height]]) =>
      `<rect class="spot" data-choice="${choice}" rx="6"
        x="${x}" y="${y}" width="${width}" height="${height}"/>`,
  );
  const markup = drawing.pieces.map((number) => pieces[number]).join("");
  return `<svg viewBox="${drawing.box.join(" ")}" class="${isWholePage ? "whole-page" : ""}"
    >${markup}${spots.join("")}</svg>`;
}

let linkTimer;

async function go(wanted) {
  const number = (current = Math.max(0, Math.min(last, wanted)));
  byId("scrubber").value = number;
  const { steps, pieces } = await batchOf(number);
  if (number !== current) return;

  const step = steps[number % outline.batch];
  const draw = (drawings) => drawings.map((each) => svgOf(each, pieces, !step.caption)).join("");
  document.body.classList.toggle("upright", upright.matches);
  byId("stages").innerHTML = draw(upright.matches ? step.stages : [step.wide]);
  byId("panels").innerHTML = draw(upright.matches ? step.panels : []);
  for (const id of ["heading", "caption", "counters", "description"]) {
    byId(id).textContent = step[id];
  }
  if (slideOf(number) !== slideOf(shown) || questionAt.has(number)) byId("page").scrollTop = 0;
  shown = number;
  showQuiz();
  showPlace();
}

function showPlace() {
  byId("back").ariaDisabled = current === 0;
  byId("next").ariaDisabled = current === last && !scored.length;
  if (current === last && scored.length) byId("next").textContent = "Finish";
  byId("scrubber").ariaValueText = `${current + 1} of ${outline.steps}: ${sectionOf(current)[1]}`;
  byId("link").textContent = `${current + 1} / ${outline.steps}`;
  byId("link").href = linkTo(current);
  clearTimeout(linkTimer); // Browsers limit how often the address may change.
  linkTimer = setTimeout(() => ifAllowed(() => history.replaceState(null, "", linkTo(current))), 150);
}

const next = () => (current === last && scored.length ? openResults() : go(current + 1));
const back = () => go(current - 1);

// The contents and the score

function entry(step, text, aside, className) {
  const link = make("a", { href: linkTo(step) }, text, make("span", { className }, aside));
  return make("li", {}, link);
}

function openContents() {
  const entries = outline.sections.map(([step, text]) => entry(step, text, step + 1, "aside"));
  const here = entries[outline.sections.indexOf(sectionOf(current))].firstChild;
  byId("sections").replaceChildren(...entries);
  byId("contents").showModal();
  here.ariaCurrent = true;
  here.focus();
}

function openResults() {
  const entries = scored.map(({ step, prompt }) => {
    if (!answers[step]) return entry(step, prompt, "Not answered", "aside");
    return answers[step].right
      ? entry(step, prompt, "✓ Right", "right")
      : entry(step, prompt, "✗ Wrong", "wrong");
  });
  byId("total").textContent = `${countRight()} of ${scored.length} right`;
  byId("questions").replaceChildren(...entries);
  if (!byId("results").open) byId("results").showModal();
}

// Keys, clicks and swipes

const KEYS = {
  ArrowRight: next,
  PageDown: next,
  " ": next,
  ArrowLeft: back,
  PageUp: back,
  ArrowDown: () => go(outline.slides[slideOf(current) + 1] ?? last),
  ArrowUp: () => go(outline.slides[slideOf(current - 1)] ?? 0),
  Home: () => go(0),
  End: () => go(last),
};

// A choice that is a digit is picked by that digit, not by its place.
function choiceOfKey(key, question) {
  const named = question.choices.findIndex((label) => plain(label) === key);
  const hasDigits = question.choices.some((label) => /^\d$/.test(plain(label)));
  if (question.lettered && /^[a-z]$/.test(key)) return LETTERS.indexOf(key.toUpperCase());
  return named >= 0 || hasDigits ? named : key - 1;
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.altKey || event.metaKey || document.querySelector("[open]")) return;
  if (target === byId("typed") && !key.startsWith("Page")) {
    if (key !== "Enter") return;
    event.preventDefault(); // It would go on to press the button that takes the focus.
    checkTyped();
  } else if (key in KEYS && !(key === " " && target.matches("button:not(#back, #score)"))) {
    event.preventDefault();
    KEYS[key]();
  } else if (questionAt.has(shown) && key.length === 1) {
    choose(choiceOfKey(key.toLowerCase(), questionAt.get(shown)));
  }
});

const CLICKS = {
  "#next": next,
  "#back": back,
  "#check": checkTyped,
  "#open-contents": openContents,
  "#score": openResults,
  ".spot": (spot) => choose(Number(spot.dataset.choice)),
  ".close": (button) => button.closest("dialog").close(),
  "#claim": () => {
    answerBefore(current).right = true;
    keepAnswers();
    showQuiz();
  },
  "#forget": () => {
    [answers, latest] = [{}, null];
    keepAnswers();
    showQuiz();
    openResults();
  },
  a: (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // For a new tab.
    event.preventDefault(); // In a frame with no address of its own, it would load the parent's.
    link.closest("dialog")?.close();
    byId("next").focus();
    go(stepOfLink(link.hash));
  },
};

addEventListener("click", (event) => {
  for (const [selector, act] of Object.entries(CLICKS)) {
    const target = event.target.closest(selector);
    if (target) act(target, event);
  }
});

let touched = null;
byId("page").addEventListener("pointerdown", (event) => {
  const isZoomed = document.body.classList.contains("zoomed");
  touched = event.pointerType !== "mouse" && event.isPrimary && !isZoomed ? event : null;
});
byId("page").addEventListener("pointerup", (event) => {
  if (event.pointerId !== touched?.pointerId) return;
  const across = event.clientX - touched.clientX;
  const down = event.clientY - touched.clientY;
  if (Math.abs(across) > Math.max(SWIPE, 2 * Math.abs(down))) (across < 0 ? next : back)();
});
visualViewport.addEventListener("resize", () => {
  document.body.classList.toggle("zoomed", visualViewport.scale > 1.05); // Then a swipe pans.
});

byId("scrubber").max = last;
byId("scrubber").addEventListener("input", (event) => go(Number(event.target.value)));
upright.addEventListener("change", () => go(current));
// By now, `linkTimer` may have put the old address back.
addEventListener("hashchange", (event) => go(stepOfLink(new URL(event.newURL).hash)));

byId("notice").remove();
byId("score").hidden = !scored.length;
document.body.classList.toggle("has-questions", outline.questions.length > 0);
go(stepOfLink(location.hash));
