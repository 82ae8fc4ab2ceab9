/** Asks the editor's language model which words the code may hold. Only the question is sent. */

import { parse } from "jsonc-parser";
import {
  CancellationTokenSource,
  LanguageModelChatMessage,
  lm,
  type CancellationToken,
  type LanguageModelChat,
} from "vscode";

const PATIENCE_MS = 20_000;
const MOST_HINTS = 20;
const LONGEST_REPLY = 4000;
const HINT = /^[\p{L}\p{N}_][\p{L}\p{N}_ .:-]{0,59}$/u;
const PROMPT =
  "A programmer is searching a codebase with the question below. Guess up to 12 words that the " +
  "code which answers it would contain and the question lacks: parts of names, technical terms, " +
  "library calls. Reply with only a JSON array of strings.\n\n";

export async function findModel(): Promise<LanguageModelChat | undefined> {
  const [model] = await lm.selectChatModels().then(undefined, () => []);
  return model;
}

/** An error's message says in a few words why there are no hints. */
export async function askForHints(
  model: LanguageModelChat,
  question: string,
  token: CancellationToken,
): Promise<string[]> {
  const request = new CancellationTokenSource();
  let timer: NodeJS.Timeout | undefined;
  // A provider is free to ignore a cancellation, so the wait ends without its help.
  const givenUp = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`${model.name} took too long`)), PATIENCE_MS);
    token.onCancellationRequested(() => reject(new Error("cancelled")));
  });
  try {
    const hints = parseHints(await Promise.race([reply(model, question, request.token), givenUp]));
    if (hints.length === 0) throw new Error(`${model.name} gave no usable words`);
    return hints;
  } finally {
    clearTimeout(timer);
    request.cancel();
  }
}

async function reply(
  model: LanguageModelChat,
  question: string,
  token: CancellationToken,
): Promise<string> {
  const messages = [LanguageModelChatMessage.User(PROMPT + question)];
  const options = {
    justification: "sencs sends your question, and no code, to get words to search for.",
  };
  let text = "";
  try {
    for await (const part of (await model.sendRequest(messages, options, token)).text) {
      text += part;
      if (text.length > LONGEST_REPLY) break;
    }
  } catch (cause) {
    throw new Error(`${model.name} did not answer`, { cause });
  }
  return text;
}

/** Models wrap the array in prose or a code fence, whatever they are told. */
function parseHints(reply: string): string[] {
  const array = reply.slice(reply.indexOf("["), reply.lastIndexOf("]") + 1);
  const items: unknown = parse(array);
  if (!Array.isArray(items)) return [];
  const hints = items.filter((item): item is string => typeof item === "string" && HINT.test(item));
  return [...new Set(hints)].slice(0, MOST_HINTS);
}
