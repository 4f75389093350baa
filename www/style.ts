// A panel's theme and language. The Rust side is crates/engine/src/mount/mod.rs.

import { chooseLanguage, type LanguageRequest } from "./languages.js";

interface StyleRequest extends LanguageRequest {
  theme?: string | undefined;
  timeZone?: string | undefined;
}

export interface Style {
  theme: string | undefined;
  stringsJson: string;
  lang: string;
  conventions: string;
  timeZone: string | undefined;
}

export async function loadStyle(request: StyleRequest): Promise<Style> {
  const { strings, lang, conventions } = await chooseLanguage(request);
  return { theme: request.theme, stringsJson: JSON.stringify(strings), lang, conventions, timeZone: request.timeZone };
}
