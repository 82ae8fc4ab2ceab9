/** The questions asked in this workspace, the latest first. */

import type { Memento } from "vscode";

const MOST_QUESTIONS = 50;
/** Longer text is a pasted report or piece of code, which nobody would recall from a list. */
const LONGEST_QUESTION = 1000;

export class History {
  constructor(private readonly memory: Memento) {}

  get questions(): string[] {
    return this.memory.get("questions", []);
  }

  async add(text: string): Promise<void> {
    const question = text.trim();
    if (!question || question.length > LONGEST_QUESTION) return;
    const others = this.questions.filter((other) => other !== question);
    await this.memory.update("questions", [question, ...others].slice(0, MOST_QUESTIONS));
  }
}
