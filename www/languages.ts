// Choosing a language. English is in the engine; a bundler makes each other one a chunk of its own.

/** The translations are model-translated. */
const TRANSLATIONS = {
  ar: () => import("./locales/ar.json", { with: { type: "json" } }),
  de: () => import("./locales/de.json", { with: { type: "json" } }),
  es: () => import("./locales/es.json", { with: { type: "json" } }),
  fr: () => import("./locales/fr.json", { with: { type: "json" } }),
  ja: () => import("./locales/ja.json", { with: { type: "json" } }),
  ko: () => import("./locales/ko.json", { with: { type: "json" } }),
  pt: () => import("./locales/pt.json", { with: { type: "json" } }),
  zh: () => import("./locales/zh.json", { with: { type: "json" } }),
};

export interface Language {
  strings: Record<string, string>;
  /** The language that the strings are in. */
  lang: string;
  /** The locale for numbers and dates. */
  conventions: string;
}

const primary = (tag: string): string => tag.toLowerCase().replace(/[-_].*/, "");
const isTranslated = (code: string): code is keyof typeof TRANSLATIONS => Object.hasOwn(TRANSLATIONS, code);
const isKnown = (tag: string): boolean => primary(tag) === "en" || isTranslated(primary(tag));

export interface Wish {
  lang?: string | undefined;
  /** Whether `lang` was given to the panel itself, and not to the page around it. */
  isOwnLang?: boolean;
  strings?: Record<string, string> | undefined;
}

/** The language that was asked for, else the first of the browser's that we have, else English. */
export async function chooseLanguage({ lang: asked, isOwnLang, strings: overrides = {} }: Wish): Promise<Language> {
  const preferred = [...navigator.languages];
  // A page that says "en" should still give a British reader British dates.
  const wanted = asked ? [preferred.find((tag) => primary(tag) === asked) ?? asked.replaceAll("_", "-")] : preferred;
  const conventions = wanted[0] ?? "en";
  // Overrides in a language that we lack are that language's translation.
  const isOwnTranslation = isOwnLang === true && Object.keys(overrides).length > 0;
  const lang = (isOwnTranslation ? conventions : [...wanted, ...preferred].find(isKnown)) ?? "en";
  const code = primary(lang);
  try {
    const translation = isTranslated(code) ? (await TRANSLATIONS[code]()).default : {};
    return { strings: { ...translation, ...overrides }, lang, conventions };
  } catch {
    // A chunk that does not load must not keep the questions from showing.
    return { strings: overrides, lang: "en", conventions };
  }
}
