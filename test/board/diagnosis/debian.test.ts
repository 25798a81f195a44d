import { afterAll, beforeAll } from "vitest";
import { startBoard } from "../../rig/qemu-board";
import { diagnosesOn } from "./cases";

let board;
beforeAll(async () => void (board = await startBoard("debian")));
afterAll(() => board?.stop());

diagnosesOn("debian", () => board);
