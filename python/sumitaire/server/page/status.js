// The standing message: what is so about the table on show, when the player has asked nothing.

import { canRedo, redoAll, restart } from "./game.js";
import { guidance, lessonFor, startLesson } from "./lessons.js";
import { openReview } from "./looks.js";
import { state } from "./model.js";
import { legal } from "./moves.js";
import { makeMove, onThisTable } from "./moving.js";
import { backToLastGame } from "./navigation.js";
import { askForGame, dailyAction } from "./new-game.js";
import { practiceSpeech } from "./practice.js";
import { question } from "./real-cards.js";
import { daysInARow, isDailyWon } from "./record.js";
import { inTurn } from "./requests.js";
import { reviewSpeech } from "./review.js";
import { firstStep } from "./rules.js";
import { solutionSpeech } from "./solution.js";
import { sumsReport } from "./sums.js";
import { counted } from "./words.js";

function redealSpeech(rules, position) {
  const redeal = () => onThisTable(() => makeMove("redeal"));
  if (rules.has_stock) {
    const text = "When you have played what you can, turn the cards over as a new stock.";
    return { lead: "The stock is spent.", text, actions: { "Turn them over": redeal } };
  }
  const transfer = `Move a card between ${rules.foundation_word}s, or reshuffle.`;
  return {
    lead: "No top card fits.",
    text: position.moves.length > 1 ? transfer : "",
    actions: { "Reshuffle the cards": redeal },
  };
}

function wonSpeech(game, review) {
  const days = game.day !== null && isDailyWon(game.rules.game) ? daysInARow() : 0;
  const streak = days > 0 ? ` Your daily streak is ${counted(days, "day")}.` : "";
  return {
    lead: "You won!",
    text: `All done in ${counted(game.at, "move")}.${sumsReport(game)}${streak}`,
    tone: "good",
    actions: { "Play again": askForGame, ...review, ...dailyAction(game) },
  };
}

function progress(game) {
  const { rules, source, at, line } = game;
  const { position } = game.table;
  const review = at > 0 ? { "Review the game": () => onThisTable(openReview) } : {};
  if (position.is_won) return wonSpeech(game, review);
  if (position.is_stuck) {
    const shuttle = `Cards can only go back and forth between the ${rules.foundation_word}s. `;
    const advice = at > 0 ? "Undo, or see where it went wrong." : "Try another deal.";
    const again = at > 0 ? { "Try it again": () => inTurn(restart) } : {};
    const idle = position.moves.length > 0;
    return {
      lead: idle ? "No useful move is left." : "No moves left.",
      text:
        (position.moves.some(({ source }) => source?.area === "foundation") ? shuttle : "") +
        advice +
        sumsReport(game),
      tone: "bad",
      actions: { ...review, ...again, "New game": askForGame },
    };
  }
  if (legal(position, "redeal")) return redealSpeech(rules, position);
  const made = `${counted(at, "move")} made.`;
  if (canRedo(game)) {
    const kept = `${counted(line.length - at, "later move")} can be redone.`;
    const text = `${at > 0 ? made : firstStep(rules)} ${kept}`;
    return { text, tone: "quiet", actions: { "Redo all": () => inTurn(redoAll) } };
  }
  if (at > 0) return { text: made, tone: "quiet" };
  if (source.deal === undefined) return { text: firstStep(rules), tone: "quiet" };
  const lesson = lessonFor(rules);
  const teach = lesson === null ? {} : { "Teach me": () => startLesson(lesson) };
  const actions = { ...teach, ...(game.visiting ? {} : dailyAction(game)) };
  return { text: firstStep(rules), tone: "quiet", actions };
}

export function status() {
  if (state.look?.kind === "solution") return solutionSpeech();
  if (state.look?.kind === "review") return reviewSpeech();
  if (state.look?.kind === "practice") return practiceSpeech();
  const speech = question() ?? guidance() ?? progress(state.game);
  if (!state.game.visiting) return speech;
  return { ...speech, actions: { ...speech.actions, "Back to my game": backToLastGame } };
}
