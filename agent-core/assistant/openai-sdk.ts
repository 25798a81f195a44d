// Built as a bundle of its own, so that it is loaded only when a model is asked.
export { OpenAI } from "openai";
export { Agent, fetch, ProxyAgent } from "undici";
