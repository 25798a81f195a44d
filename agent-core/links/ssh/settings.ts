import * as z from "zod";

export const sshSettings = z.strictObject({
  link: z.literal("ssh").describe("The board is reached over SSH."),
  host: z.string().min(1).describe("A host name, an address, or an alias from ~/.ssh/config."),
  port: z.int().min(1).max(65535).optional().describe("The SSH port. Default: that of ~/.ssh/config, else 22."),
  user: z.string().min(1).optional().describe('The login. Default: that of ~/.ssh/config, else "root".'),
  identityFile: z.string().optional().describe("The private key to log in with."),
  passwordEnv: z.string().optional().describe("The environment variable that holds the password."),
  oldAlgorithms: z
    .boolean()
    .optional()
    .describe("Also offer SHA-1 key exchange, CBC ciphers and DSA host keys, for an old SSH server. Default: false."),
});

export type SshSettings = z.infer<typeof sshSettings>;
