/** The name of a Wi-Fi network, from what iw, iwlist or wpa_cli print: they escape each byte that is not plain ASCII. */
export function ssidOf(printed: string): string {
  return printed.replace(/(?:\\x[\da-f]{2})+|\\(["\\])/gi, (run, plain?: string) => {
    const text = plain ?? Buffer.from(run.replaceAll("\\x", ""), "hex").toString();
    // A name is any bytes that a stranger chose, so what is not visible text stays escaped.
    return /[\p{Cc}\p{Cf}\ufffd]/u.test(text) ? run : text;
  });
}
