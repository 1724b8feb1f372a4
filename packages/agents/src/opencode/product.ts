import type { Homes } from "../descriptor.ts";

/** What differs between OpenCode and a fork of it that has kept its database. */
export interface Product {
  /** Also the name of its folders and of its database. */
  kind: string;
  homes: Homes;
  /** The variable that names another database. */
  databaseVariable: string;
  /** What the pane's title has ahead of a session's. */
  titlePrefix: string;
  /** Shown with no session open, and until the open one has a title of its own. */
  bareTitle: string;
  /** A tool that offers a next step after the answer. It runs until the person next types, though the turn is over. */
  closingTool?: string;
}
