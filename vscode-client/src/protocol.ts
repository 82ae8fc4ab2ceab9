/** The server's additions to the Language Server Protocol. */

import {
  NotificationType,
  RequestType,
  type Range,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from "vscode-languageclient/node";

export interface Result {
  uri: string;
  range: Range;
  selectionRange: Range;
  focus: Range;
  text: string;
  name: string;
  container: string | null;
  kind: string;
  language: string;
  signature: string;
  summary: string;
  score: number;
}

export interface Answer {
  results: Result[];
  complete: boolean;
  weak: boolean;
  notes: string[];
}

export interface Verdict {
  searched: boolean;
  reason: string;
}

export interface Remark {
  uri: string;
  reason: string;
}

export interface Status {
  state: "indexing" | "ready" | "error";
  files: number;
  units: number;
  pending: number;
  skipped: Remark[];
  degraded: Remark[];
  message?: string | null;
}

export interface InitializationOptions {
  model?: string;
  workers?: number;
  workspaceSymbols: boolean;
}

interface Limited {
  limit: number;
}

export const queryRequest = new RequestType<
  Limited & { query: string; hints?: string[] },
  Answer,
  void
>("codeSearch/query");
export const similarRequest = new RequestType<Limited & TextDocumentPositionParams, Answer, void>(
  "codeSearch/similar",
);
export const whyRequest = new RequestType<{ textDocument: TextDocumentIdentifier }, Verdict, void>(
  "codeSearch/why",
);
export const rebuildRequest = new RequestType<object, null, void>("codeSearch/rebuild");
export const statusRequest = new RequestType<object, Status, void>("codeSearch/status");
export const statusNotification = new NotificationType<Status>("codeSearch/status");
