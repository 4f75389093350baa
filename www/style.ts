// A panel's theme and language. The Rust side is crates/engine/src/handle.rs.

import { chooseLanguage, type LanguageRequest } from "./languages.js";

interface StyleRequest extends LanguageRequest {
  theme?: string | undefined;
  timeZone?: string | undefined;
}

export interface Style {
  theme: string | undefined;
  translationJson: string;
  /** The host's own texts, which beat those. */
  overridesJson: string;
  lang: string;
  conventions: string;
  timeZone: string | undefined;
}

export async function loadStyle(request: StyleRequest): Promise<Style> {
  const { theme, timeZone, strings = {} } = request;
  const { translation, lang, conventions } = await chooseLanguage(request);
  const [translationJson, overridesJson] = [JSON.stringify(translation), JSON.stringify(strings)];
  return { theme, translationJson, overridesJson, lang, conventions, timeZone };
}
