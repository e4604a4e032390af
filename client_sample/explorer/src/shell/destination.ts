// The lines that the search box offers.

interface Line {
  title: string;
  note: string;
}

export interface Destination extends Line {
  /** The same for two ways of finding one thing. */
  key: string;
  go(): Promise<void> | void;
}

/** Puts words in the box, for the player to go on from. */
export interface Prompt extends Line {
  starts: string;
}
