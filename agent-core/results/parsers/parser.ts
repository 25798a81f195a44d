import type { ParseContext } from "../../rules/rule";
import type { Table } from "../table";

/** A command that exited, with its whole and exact output. */
export interface Printed extends ParseContext {
  stdout: string;
  stderr: string;
  exitCode: number;
}

/** A number for watches and plots. Its name is the same in every language, since conditions are written against it. */
export interface Measure {
  name: string;
  value: number;
  percent?: boolean;
}

/** What a parser makes of a command's output. All of it is optional, and the raw output is always kept. */
export interface Reading {
  /** One sentence, shown with the output. */
  summary?: string;
  /** Shown to a person in place of the raw output: sorted, converted or worded. */
  text?: string;
  table?: Table;
  /** The rule's exit status, where that of the program means something else. */
  exitCode?: number;
  /** In place of the numbers that would be read from the table or the text. */
  measures?: Measure[];
  /** Added where the words above are in another language. */
  english?: Pick<Reading, "summary" | "text">;
}

/** Gives nothing for output that it does not recognise, which is then shown as it is. */
export type Parser = (printed: Printed) => Reading | undefined;
