// Choosing a language. English is in the engine, and each other one is loaded when it is needed.

import { load } from "#lazy";

const TRANSLATED = ["ar", "de", "es", "fr", "ja", "ko", "pt", "zh"] as const;

export interface Language {
  /** Empty for English. */
  translation: Record<string, string>;
  /** The language that the texts are in. */
  lang: string;
  /** The locale for numbers and dates. */
  conventions: string;
}

const primary = (tag: string): string => tag.toLowerCase().replace(/[-_].*/, "");
const isTranslated = (code: string): code is (typeof TRANSLATED)[number] => TRANSLATED.some((known) => known === code);
const isKnown = (tag: string): boolean => primary(tag) === "en" || isTranslated(primary(tag));

/** Whether a panel that is given no language is in English. */
export const prefersEnglish = (): boolean => primary(navigator.languages.find(isKnown) ?? "en") === "en";

export interface LanguageRequest {
  lang?: string | undefined;
  /** Whether `lang` was given to the panel itself, and not to the page around it. */
  isOwnLang?: boolean;
  strings?: Record<string, string> | undefined;
}

/** The language that was asked for, else the first of the browser's that we have, else English. */
export async function chooseLanguage({ lang: asked, isOwnLang, strings = {} }: LanguageRequest): Promise<Language> {
  const preferred = [...navigator.languages];
  // A page that says "en" should still give a British reader British dates.
  const wanted = asked ? [preferred.find((tag) => primary(tag) === asked) ?? asked.replaceAll("_", "-")] : preferred;
  const conventions = wanted[0] ?? "en";
  // Overrides in a language that we lack are that language's translation.
  const isOwnTranslation = isOwnLang === true && Object.keys(strings).length > 0;
  const lang = (isOwnTranslation ? conventions : [...wanted, ...preferred].find(isKnown)) ?? "en";
  const code = primary(lang);
  try {
    const translation = isTranslated(code) ? (await load(code)).default : {};
    return { translation, lang, conventions };
  } catch {
    // A chunk that does not load must not keep the questions from showing.
    return { translation: {}, lang: "en", conventions };
  }
}
