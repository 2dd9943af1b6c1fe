import type { Card, Section } from "./message.ts";

function whomToAsk(host: string | undefined): string {
  return `To have data deleted, or with any question, ask the bot's host${host ? `, ${host}` : ""}.`;
}

export function privacySummary(host: string | undefined): Section {
  const stored =
    "Umpire keeps what you type into its commands, with your Discord id, in a log that this server's members can read. It stays until the host deletes it.";
  return { title: "Privacy", lines: [`${stored} ${whomToAsk(host)} More: /help topic:privacy`] };
}

/** The substance of docs/privacy.md, for members who will never see that page. */
export function privacyCard(host: string | undefined): Card {
  return {
    title: "Privacy",
    tone: "neutral",
    lead: [[{ strong: whomToAsk(host) }]],
    sections: [
      {
        title: "What is stored",
        lines: [
          "The Discord id of each member who rolls, orders, asks for or changes something, owns a nation or is mentioned, with the time and what was typed or uploaded. A withdrawn order is kept too.",
          "No user names, avatars or member lists. Umpire cannot read a channel, and sends nothing to anyone but Discord and its host's database.",
        ],
      },
      {
        title: "Who can see it",
        lines: [
          "Any member of this server, by /log export, except for hidden results, which moderators can see, and sealed orders, which they cannot. The host can see everything. No other server sees any of it.",
        ],
      },
      {
        title: "For how long",
        lines: [
          "Until the host deletes this server's data with umpire forget, even after the bot has left.",
          "Each entry is sealed into the next, so one member's cannot be taken out alone. Keep anything personal out of names, titles and reasons.",
        ],
      },
    ],
  };
}
