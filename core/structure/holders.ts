// A part's holder is one of these, or the id of its island.
export const STANDING = -1;
export const BROKEN = -2;
