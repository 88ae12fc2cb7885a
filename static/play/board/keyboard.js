// Arrow keys move between cards, in however many columns the window shows; letters make the
// other moves. Focus follows the game: to an offer, back to the cards, and to the result.

const form = document.getElementById("play");
const byId = (id) => document.getElementById(id);
const openSheet = () => document.querySelector(".sheet:popover-open");
let lastCard = byId("card-0");
let byKeyboard = false;
let hadFocus = false;
let before = byId("table").dataset.event;

function moveAmongCards(event) {
  const cards = [...byId("board").querySelectorAll(".card")];
  const focused = document.activeElement;
  const from = cards.indexOf(focused.closest("#choices") ? byId(lastCard.id) : focused);
  const middle = cards[0].offsetTop + cards[0].offsetHeight / 2;
  const columns = cards.filter((card) => card.offsetTop < middle).length;
  const to = {
    ArrowLeft: from - 1,
    ArrowRight: from + 1,
    ArrowUp: from - columns,
    ArrowDown: from + columns,
    Home: 0,
    End: cards.length - 1,
  }[event.key];
  if (to === undefined) return;

  const entering = event.key.startsWith("Arrow") && !focused.closest("input, select, textarea, [popover]");
  if (from >= 0 || (entering && !byId("result"))) {
    event.preventDefault();
    (from < 0 ? byId(lastCard.id) : (cards[to] ?? cards[from])).focus();
  }
}

function pressShortcut(event) {
  if (event.target.closest("input, select, textarea") || event.repeat || !/^[a-z]$/i.test(event.key)) return;
  const buttons = form.querySelectorAll(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`);
  [...buttons].find((button) => button.offsetParent)?.click();
}

document.addEventListener("keydown", (event) => {
  byKeyboard = true;
  if (event.altKey || event.ctrlKey || event.metaKey || openSheet()) return;
  moveAmongCards(event);
  pressShortcut(event);
});

// A sheet is a popover, which leaves the page behind it alive: the tap that closes it would flip a card.
let tappedOverSheet = false;
document.addEventListener("pointerdown", () => {
  byKeyboard = false;
  tappedOverSheet = Boolean(openSheet());
});
form.addEventListener("click", (event) => {
  const covered = openSheet() || (tappedOverSheet && event.detail > 0);
  if (covered && !event.target.closest(".sheet, [popovertarget]")) event.preventDefault();
});

form.addEventListener("focusin", ({ target }) => (lastCard = target.closest(".card") ?? lastCard));
form.addEventListener("htmx:before:swap", () => (hadFocus = form.contains(document.activeElement)));

form.addEventListener("htmx:after:swap", () => {
  const now = byId("table").dataset.event;
  if (now === "over" && before !== "over") {
    byId("result").focus({ preventScroll: true });
    // Only as far as the next step, so that the table stays in sight.
    (byId("result").querySelector(".button") ?? byId("result")).scrollIntoView({ block: "nearest" });
  } else if (now === "offer" && before !== "offer" && byKeyboard) {
    byId("take").focus();
  } else if (hadFocus && document.activeElement === document.body) {
    byId(lastCard.id).focus({ preventScroll: !byKeyboard });
  }
  before = now;
});
