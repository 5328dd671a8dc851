// A part's holder is one of these, or the id of its island.
export const STANDING = -1;
export const BROKEN = -2;

/** The damage of a part that was removed, not broken: it leaves no piece behind. */
export const REMOVED = -1;
