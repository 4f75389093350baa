// What is loaded only when it is needed. A bundler makes each a chunk; the page has them in one script.

/** The translations are model-translated. */
const MODULES = {
  ar: () => import("./locales/ar.json", { with: { type: "json" } }),
  de: () => import("./locales/de.json", { with: { type: "json" } }),
  es: () => import("./locales/es.json", { with: { type: "json" } }),
  fr: () => import("./locales/fr.json", { with: { type: "json" } }),
  ja: () => import("./locales/ja.json", { with: { type: "json" } }),
  ko: () => import("./locales/ko.json", { with: { type: "json" } }),
  pt: () => import("./locales/pt.json", { with: { type: "json" } }),
  zh: () => import("./locales/zh.json", { with: { type: "json" } }),
  colors: () => import("./lexers/colors.js"),
};

type Modules = typeof MODULES;
export type Load = <Name extends keyof Modules>(name: Name) => ReturnType<Modules[Name]>;

export const load = ((name) => MODULES[name]()) as Load;

/** It is large, so the page has it in a script of its own. */
export const loadDiagrams = (): Promise<typeof import("./lexers/diagrams.js")> => import("./lexers/diagrams.js");
