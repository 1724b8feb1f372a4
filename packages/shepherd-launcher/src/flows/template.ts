// Braces around anything else are ordinary text, since tasks quote code. `{output.x}` is taken in, to be refused.
const PLACEHOLDER = /\{(task|previous|diff|item|index|flow|outputs?\.[^{}\s]*)\}/g;

export function placeholdersIn(template: string): string[] {
  return Array.from(template.matchAll(PLACEHOLDER), ([, name = ""]) => name);
}

/** One pass: what is put in is never looked at again. */
export function fill(template: string, valueFor: (name: string) => string): string {
  return template.replace(PLACEHOLDER, (_, name: string) => valueFor(name));
}
