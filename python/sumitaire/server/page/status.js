// The standing message: what is so about the table on show, when the player has asked nothing.

import { guidance, lessonFor, startLesson } from "./lessons.js";
import { openReview } from "./looks.js";
import { state } from "./model.js";
import { legal } from "./moves.js";
import { makeMove, onThisTable } from "./moving.js";
import { askForGame } from "./new-game.js";
import { question } from "./real-cards.js";
import { reviewSpeech } from "./review.js";
import { firstStep } from "./rules.js";
import { solutionSpeech } from "./solution.js";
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

function progress({ rules, source, at, table: { position } }) {
  const review = at > 0 ? { "Review the game": () => onThisTable(openReview) } : {};
  if (position.is_won) {
    const actions = { "Play again": askForGame, ...review };
    return { lead: "You won!", text: `All done in ${counted(at, "move")}.`, tone: "good", actions };
  }
  if (position.is_stuck) {
    const shuttle = `Cards can only go back and forth between the ${rules.foundation_word}s. `;
    const advice = at > 0 ? "Undo, or see where it went wrong." : "Try another deal.";
    const idle = position.moves.length > 0;
    return {
      lead: idle ? "No useful move is left." : "No moves left.",
      text: (idle && !rules.has_stock ? shuttle : "") + advice,
      tone: "bad",
      actions: { ...review, "New game": askForGame },
    };
  }
  if (legal(position, "redeal")) return redealSpeech(rules, position);
  if (at > 0) return { text: `${counted(at, "move")} made.`, tone: "quiet" };
  const lesson = source.deal === undefined ? null : lessonFor(rules);
  const actions = lesson === null ? {} : { "Teach me": () => startLesson(lesson) };
  return { text: firstStep(rules), tone: "quiet", actions };
}

export function status() {
  if (state.look?.kind === "solution") return solutionSpeech();
  if (state.look?.kind === "review") return reviewSpeech();
  return question() ?? guidance() ?? progress(state.game);
}
