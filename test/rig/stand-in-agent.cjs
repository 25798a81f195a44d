// Stands in for Windows' ssh-agent service: the agent protocol on its named pipe, with the one key in KEY.
const { readFileSync } = require("node:fs");
const { createServer } = require("node:net");
const { AgentProtocol, utils } = require("C:\\boardsay\\dist\\ssh2.js");

const key = utils.parseKey(readFileSync(process.env.KEY));

createServer((pipe) => {
  const agent = new AgentProtocol(false);
  agent.on("identities", (request) => agent.getIdentitiesReply(request, [key]));
  agent.on("sign", (request, _key, data, { hash }) => {
    console.log("signed");
    agent.signReply(request, key.sign(data, hash));
  });
  pipe.on("error", () => undefined);
  agent.pipe(pipe).pipe(agent);
}).listen("\\\\.\\pipe\\openssh-ssh-agent", () => console.log("listening"));
