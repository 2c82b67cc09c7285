// Keeps a position that is being entered, through a closed editor and a reload.

import { allTabs, thisTab } from "./storage.js";

const [DRAFTS, EDITING] = ["2/drafts", "2/editing"];
const MOST_DRAFTS = 10;

/** @returns {{start: string, text: string}[]} */
const drafts = () => [allTabs.load(DRAFTS)].flat().filter((draft) => typeof draft?.text === "string");

/** What was entered so far, in an editor that was opened on `start`. @param {string} start */
export const draftOf = (start) => drafts().find((draft) => draft.start === start)?.text;

/** No text drops the draft. @param {string} start @param {string} [text] */
export function keepDraft(start, text) {
  const others = drafts().filter((draft) => draft.start !== start);
  allTabs.save(DRAFTS, [...(text ? [{ start, text }] : []), ...others].slice(0, MOST_DRAFTS));
}

/** What this tab's open editor is for. @returns {Editing | null} */
export const editing = () => thisTab.load(EDITING);

/** @param {Editing} [task] */
export const setEditing = (task) => thisTab.save(EDITING, task);
