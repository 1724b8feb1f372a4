export const INTERRUPT = /^\[Request interrupted by user(?: for tool use)?\]/;
