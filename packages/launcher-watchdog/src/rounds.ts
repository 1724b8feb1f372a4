import { type Finding, identityOf, type Review } from "./findings.ts";

export const MAX_ROUNDS = 3;

/** From the turn that changed something until the watchdog has nothing more to say about it. */
export interface Episode {
  /** The tree from before that turn. */
  base: string;
  rounds: number;
  /** Findings that have gone back. */
  told: string[];
}

export const episodeFrom = (base: string): Episode => ({ base, rounds: 0, told: [] });

/** What to send back. Without `next`, there is nothing new to send and the episode is over. */
export function afterReview(episode: Episode, review: Review): { news: Finding[]; next?: Episode } {
  const news = review.findings.filter((finding) => !episode.told.includes(identityOf(finding)));
  if (news.length === 0) return { news };
  return { news, next: { ...episode, rounds: episode.rounds + 1, told: [...episode.told, ...news.map(identityOf)] } };
}
