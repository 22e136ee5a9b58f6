// Wires the page together: commands change the model, and every change redraws from it.

import { drawPlan, hint, showPlan, solve } from "./advice.js";
import { celebrate, drawBoard, mark, reveal } from "./board.js";
import { attempt, drawSpeech } from "./coach.js";
import { drawControls } from "./controls.js";
import { byId } from "./dom.js";
import { listenToDialogs } from "./forms.js";
import { redo, restart, undo } from "./game.js";
import { hold, tryMove } from "./hand.js";
import { listenToKeyboard } from "./keyboard.js";
import { openReview } from "./looks.js";
import { remember } from "./memory.js";
import { onChange, planning, practising, shownRules, state, update } from "./model.js";
import { ends } from "./moves.js";
import { onThisTable } from "./moving.js";
import { listenToHistory, openAddress, saveGame } from "./navigation.js";
import { askForGame, listenToNewGame } from "./new-game.js";
import { listenToPointer } from "./pointer.js";
import { askForSheets, listenToPrint } from "./print.js";
import { drawRanks } from "./real-cards.js";
import { noteGame, noteHelp } from "./record.js";
import { listenToRecord, showRecord } from "./record-dialog.js";
import { inTurn, stopWaiting } from "./requests.js";
import { listenToReshuffle } from "./reshuffle.js";
import { drawReview, listenToReview } from "./review.js";
import { showRules } from "./rules.js";
import { listenToShare, share } from "./share.js";
import { drawSolution, listenToSolution, pause, stepBy } from "./solution.js";
import { status } from "./status.js";
import { askForCorrection, listenToTableEditor } from "./table-editor.js";

/** A command that makes a move. The second half of a double click is not another one. */
const moving = (move) => (event) => event.detail > 1 || onThisTable(() => tryMove(move));

/** A command about the player's own game, which rests while an error is being practised. */
const ofOwnGame = (command) => () => practising() || command();

async function toggleReview() {
  if (state.look?.kind === "review") update({ look: null });
  else if (state.game.line.length > 0) await openReview();
}

const COMMANDS = {
  new: askForGame,
  restart: ofOwnGame(() => inTurn(restart)),
  undo: () => (state.look ? stepBy(-1) : inTurn(undo)),
  redo: () => (state.look ? stepBy(1) : inTurn(redo)),
  deal: moving("deal"),
  redeal: moving("redeal"),
  hint,
  solve,
  review: ofOwnGame(() => inTurn(toggleReview)),
  correct: () => inTurn(askForCorrection),
  share: ofOwnGame(share),
  print: ofOwnGame(askForSheets),
  "show-record": showRecord,
  "show-rules": showRules,
  "stop-waiting": stopWaiting,
};

/** What the address and the board were last drawn from, since a mere message changes neither. */
let drawn = {};

/** Brings what the browser keeps up to date. */
function keep({ newEntry, playedFrom }) {
  if (!practising() && (state.look !== null || planning())) noteHelp(state.game);
  noteGame(state.game, playedFrom);
  saveGame({ newEntry });
}

function draw({ moved, dealt, ...how }) {
  const switched = drawn.help !== state.help || drawn.plan !== state.plan;
  const wasWon = drawn.won;
  if (state.game !== null) {
    drawn = { help: state.help, plan: state.plan, won: state.game.table.position.is_won };
    if (moved || switched) keep(how);
    drawControls();
    drawRanks();
    drawSolution();
    drawReview();
  }
  const speech = state.note ?? (state.game === null ? {} : status());
  drawSpeech(speech);
  if (state.game === null) return;
  if (moved || switched) {
    drawBoard({ dealt });
    hold(null);
    attempt(drawPlan);
  }
  mark("hinted", speech.move ? pointedOut(speech.move) : []);
  mark("about", speech.about ?? []);
  if (speech.move) reveal(pointedOut(speech.move).at(-1));
  if (drawn.won && !wasWon && !dealt) celebrate();
}

const pointedOut = (move) =>
  ends(move).length > 0 || !shownRules().has_stock ? ends(move) : ["s"];

onChange(draw);
for (const [id, command] of Object.entries(COMMANDS)) {
  byId(id).addEventListener("click", (event) => {
    pause();
    attempt(() => command(event));
  });
}
byId("answers").addEventListener("change", ({ target }) => {
  remember("help", target.checked ? "on" : "off");
  update({ help: target.checked });
});
byId("plan").addEventListener("change", ({ target }) => showPlan(target.checked));
listenToPointer();
listenToKeyboard();
listenToDialogs();
listenToNewGame();
listenToTableEditor();
listenToReshuffle();
listenToRecord();
listenToSolution();
listenToReview();
listenToShare();
listenToPrint();
listenToHistory();
openAddress();
