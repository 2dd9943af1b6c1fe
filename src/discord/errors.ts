import { RESTJSONErrorCodes as Code, DiscordAPIError, HTTPError } from "discord.js";

export function isCode(error: unknown, ...codes: Code[]): boolean {
  return error instanceof DiscordAPIError && codes.some((code) => code === error.code);
}

/** Why a message was not sent or changed, in words for a member. */
export function whyNot(error: unknown): string {
  if (isCode(error, Code.MessageWasBlockedByAutomaticModeration)) return "this server's AutoMod blocked it";
  if (isCode(error, Code.RequestEntityTooLarge)) return "its file is too large for this server";
  if (isCode(error, Code.InvalidActionOnArchivedThread, Code.ThreadLocked)) return "the thread is closed";
  if (isCode(error, Code.MissingAccess))
    return "Umpire needs View Channel there, or to be added if it is a private thread";
  if (isCode(error, Code.MissingPermissions)) return "Umpire needs Send Messages, Embed Links and Attach Files there";
  if (error instanceof DiscordAPIError) return "Discord refused it";
  if (error instanceof HTTPError) return "Discord is having trouble";
  if (error instanceof Error && error.name === "AbortError") return "the bot's connection to Discord is too slow";
  return "something went wrong, which the bot's host can look up in its log";
}
