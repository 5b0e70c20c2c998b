const NAME_SLOTS = 256;

/** A tag's name in lower case and without its prefix. */
export const localName = (tag: string): string => tag.slice(tag.indexOf(":") + 1).toLowerCase();

/** The same for one file, which repeats a few names, so that each is kept for its next use. */
export function localNames(): (tag: string) => string {
  const tags = new Array<string>(NAME_SLOTS).fill("");
  const names = [...tags];
  return (tag) => {
    // A Map would hash every character of every tag.
    const slot = (31 * tag.length + tag.charCodeAt(tag.length - 1)) % NAME_SLOTS;
    if (tags[slot] !== tag) {
      tags[slot] = tag;
      // Once it has been a key, a string compares with a literal in one step.
      [names[slot]] = Object.keys({ [localName(tag)]: true });
    }
    return names[slot];
  };
}
