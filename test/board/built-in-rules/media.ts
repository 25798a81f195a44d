import { expect, test } from "vitest";
import { echoing, failure, forThisTest, install, kind, output, run, sh, tree } from "./bench";
import { lackingCase, matrixCase } from "./matrix";

const rows = async (id: string, args = {}) => (await run(id, args)).table?.rows;

export function mediaCases() {
  lackingCase([
    ["backlight.get", "no backlight"],
    ["backlight.set", "no backlight", { value: "1" }],
    ["gpu.load", "does not report on a GPU"],
    ["npu.load", "no Rockchip NPU"],
  ]);
  if (kind === "debian") return debianCases();

  lackingCase([
    ["camera.list", "no camera"],
    ["camera.formats", "no camera"],
    ["camera.capture", "no camera", { path: "/tmp/a.raw" }],
    ["camera.topology", "no media controller"],
    ["audio.list", "no sound card"],
    ["audio.play", "no sound card"],
    ["audio.record", "no sound card", { path: "/tmp/a.wav" }],
    ["audio.mixer", "no sound card"],
    ["audio.set-volume", "no sound card", { percent: "50" }],
    ["display.status", "no display"],
  ]);
  if (kind === "busybox") standInCases();
}

function debianCases() {
  matrixCase(["camera.list", "camera.formats", "camera.capture", "camera.topology"], async () => {
    await forThisTest(
      "modprobe vivid node_types=0x1 num_inputs=1 input_types=0; udevadm settle",
      "rm -f /tmp/a.raw; rmmod vivid",
    );
    expect(await output("camera.list")).toMatch(/^vivid .*\n\t\/dev\/video0$/m);
    expect(await output("camera.formats")).toMatch(/'YUYV'.*\n\s+Size: Discrete 320x180/);
    await output("camera.capture", { path: "/tmp/a.raw", count: "2" });
    const size = Number(await sh("v4l2-ctl -V | sed -n 's/.*Size Image *: //p'"));
    expect(await sh("wc -c </tmp/a.raw")).toBe(String(2 * size));
    expect(await run("camera.capture", { path: "/tmp/a.jpg" })).toMatchObject(failure("gives no JPEG"));
    expect(await output("camera.topology")).toMatch(/^- entity \d+: vivid-000-vid-cap /m);
  });

  matrixCase(["audio.list", "audio.record", "audio.play", "audio.set-volume", "audio.mixer"], async () => {
    await forThisTest("modprobe snd-dummy; udevadm settle", "rm -f /tmp/a.wav");
    expect(await output("audio.list")).toMatch(/^ 0 \[Dummy +\][^]*playback/);
    for (const card of [{}, { card: "0" }]) {
      await output("audio.record", { path: "/tmp/a.wav", seconds: "1", rate: "8000", ...card });
      // A header, and two bytes for each sample.
      expect(await sh("wc -c </tmp/a.wav")).toBe("16044");
      const played = await run("audio.play", { path: "/tmp/a.wav", ...card });
      expect(played).toMatchObject({ status: 0, stderr: expect.stringContaining("Rate 8000 Hz") });
    }
    await output("audio.set-volume", { percent: "40" });
    await output("audio.set-volume", { percent: "60", control: "Mic", card: "0" });
    expect(await sh("amixer sget Master; amixer sget Mic")).toMatch(/'Master'[^]*\[40%\][^]*'Mic'[^]*\[60%\]/);
    expect(await output("audio.mixer", { card: "0" })).toMatch(/'Master'[^']*\[40%\]/);
  });

  matrixCase("display.status", async () => {
    const modes = await sh("head -n 1 /sys/class/drm/card0-Virtual-1/modes");
    expect(await rows("display.status")).toMatchObject([{ entry: "card0-Virtual-1", modes }]);
  });
}

function standInCases() {
  test("cameras, screens, the backlight and the GPU are read from sysfs, here made up", async () => {
    await tree("/sys/class", {
      "video4linux/video0/name": "ov5640",
      "graphics/fb0/name": "mxs-lcdif",
      "graphics/fb0/virtual_size": "800,480",
      "backlight/lcd/brightness": "3",
      "backlight/lcd/max_brightness": "7",
      "devfreq/fb000000.gpu/load": "12@800000000Hz",
    });
    await tree("/sys/kernel/debug", { "rknpu/load": "NPU load:  Core0: 35%," });
    expect(await rows("camera.list")).toEqual([{ entry: "video0", name: "ov5640" }]);
    expect(await rows("display.status")).toEqual([{ entry: "fb0", name: "mxs-lcdif", virtual_size: "800,480" }]);
    await output("backlight.set", { percent: "50" });
    expect(await rows("backlight.get")).toMatchObject([{ brightness: 4 }]);
    await output("backlight.set", { value: "5" });
    expect(await run("backlight.set", { value: "8" })).toMatchObject(failure("highest level of this backlight is 7"));
    expect(await rows("backlight.get")).toEqual([{ entry: "lcd", brightness: 5, max_brightness: 7 }]);
    expect(await rows("gpu.load")).toEqual([{ entry: "fb000000.gpu", load: "12@800000000Hz" }]);
    expect(await output("npu.load")).toContain("35%");
  });

  test("gpu.load reads tegrastats, here a stand-in", async () => {
    await install({ "/usr/bin/tegrastats": "#!/bin/sh\necho 'RAM 1/2MB EMC_FREQ 3% GR3D_FREQ 42%@921'; exit 124" });
    expect(await run("gpu.load")).toMatchObject({ status: 0, summary: "GPU busy: 42%" });
  });

  test("a JPEG is asked for where the camera gives one, and a tone is played, here by stand-ins", async () => {
    await tree("/sys/class", {
      "video4linux/video0/dev": "81:0",
      "video4linux/video0/uevent": "DEVNAME=video0",
      "sound/card0/id": "codec",
    });
    await install({ "/usr/bin/v4l2-ctl": "#!/bin/sh\necho \"'MJPG' $*\"" });
    const capture = await run("camera.capture", { path: "/tmp/a.jpg" });
    expect(capture).toMatchObject({
      stdout: expect.stringContaining("pixelformat=MJPG"),
      look: { message: "No frame was saved." },
    });
    await echoing("speaker-test");
    expect(await output("audio.play")).toBe("speaker-test -c 2 -t sine -l 1\n");
    expect(await output("audio.play", { card: "1" })).toContain("-D plughw:1 ");
  });
}
