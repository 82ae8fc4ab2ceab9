/** Tells what was typed into an input box, which reports only its new value. */

/** The text that one change added, or nothing if the change took text away. */
export function typedText(before: string, after: string): string {
  // A list opens with its text selected, and the first key replaces all of it.
  if (after.length === 1 && before.length > 2) return after;

  const added = after.length - before.length;
  if (added <= 0) return "";
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  return after.slice(start, start + added);
}

/** Whether one change left nothing of the text. Any smaller change keeps one of its ends. */
export function isReplaced(before: string, after: string): boolean {
  return after.length <= 1 || (before.at(0) !== after.at(0) && before.at(-1) !== after.at(-1));
}
