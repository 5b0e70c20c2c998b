// What people call the waypoints at the two ends of a stage.

const endNamed = (words: string): RegExp => {
  const stage = "(?:(?:stage|ss|wp|ps|es|tc|ek)[ _-]?)?\\d*[ _:-]*";
  return new RegExp(`^${stage}(?:start ?[/&-] ?(?:finish|ziel)|${words})(?: ?line| point)?[ _:-]*${stage}$`, "i");
};

/** In the languages of the built-in styles. */
export const END_NAMES = {
  start: endNamed("start|d[ée]part|partenza|salida|lähtö"),
  finish: endNamed("(?:flying )?finish|ff|end|ziel|arriv[ée]e|arrivo|meta|llegada|maali"),
};
