export interface Font {
  family: string;
  /** In `assets/`. */
  file: string;
  /** The letters that it has, as the inside of a character class. */
  letters: string;
}

/** Latin, Greek, Cyrillic and punctuation. */
export const MAIN_FONT: Font = {
  family: "Noto Sans",
  file: "NotoSans-Regular.ttf",
  letters:
    " -~\u00a0-\u0377\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03e1\u03f0-\u052f\u1e00-\u1eff\u2010-\u205e\u20a0-\u20bf\u2116\u2122",
};

const noto = (script: string, letters: string): Font => ({
  family: `Noto Sans ${script}`,
  file: `NotoSans${script}-Regular.ttf`,
  letters,
});

/** Each is loaded only for a picture that needs it. Indic scripts are left out, since resvg overlaps their letters. */
export const OTHER_FONTS: readonly Font[] = [
  noto("Arabic", "\u0600-\u061b\u061e-\u06ff\u0750-\u077f"),
  noto("Hebrew", "\u0591-\u05c7\u05d0-\u05ea\u05f0-\u05f4"),
  noto("Thai", "\u0e01-\u0e3a\u0e3f-\u0e5b"),
  {
    family: "WenQuanYi Micro Hei",
    file: "WenQuanYiMicroHei.ttc",
    letters: "\u3001-\u3003\u3005-\u3017\u3041-\u3094\u30a1-\u30f6\u30fb-\u30fe\u4e00-\u9fc3\uac00-\ud7a3",
  },
];
