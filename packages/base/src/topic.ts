/** A prompt that hands over a document, such as a plan, begins with a short lead-in and then that document's heading. */
const HEADING = /^\s*(?:[^\n]{1,40}:\s*\n)?#{1,3} +(.+)/;

/** What a conversation is about: its title, or else the telling part of its first prompt. */
export function topicOf({ title, firstPrompt }: { title: string | null; firstPrompt: string | null }): string {
  return title ?? HEADING.exec(firstPrompt ?? "")?.[1] ?? firstPrompt ?? "(no prompt)";
}
