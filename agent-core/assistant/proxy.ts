/** The proxy for a URL, by the variables that curl reads. This computer is always reached directly. */
export function proxyFor(address: string, env: NodeJS.ProcessEnv): string | undefined {
  const { protocol, hostname, host } = new URL(address);
  const variable = (name: string): string | undefined => env[name] || env[name.toUpperCase()];
  const direct = (variable("no_proxy") ?? "").split(/[\s,]+/).map((one) => one.toLowerCase().replace(/^\*?\./, ""));
  const isDirect = (one: string): boolean => [host, hostname, "*"].includes(one) || hostname.endsWith(`.${one}`);
  if (/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname) || direct.some(isDirect)) return undefined;
  return variable(`${protocol.slice(0, -1)}_proxy`)?.replace(/^(?!\w+:\/\/)/, "http://");
}
