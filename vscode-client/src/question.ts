/** What can be asked of the server, as data, so that it can be asked again. */

import type { Place } from "./places";
import { lineLabel } from "./text";

export type Question = { query: string; hints?: string[] } | { similarTo: Place };

export function titleOf(question: Question): string {
  return "query" in question ? question.query : `Code similar to ${lineLabel(question.similarTo)}`;
}
