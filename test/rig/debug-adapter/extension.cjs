const vscode = require("vscode");

exports.activate = () =>
  vscode.debug.registerDebugAdapterDescriptorFactory("gdbtarget", {
    createDebugAdapterDescriptor: () =>
      new vscode.DebugAdapterExecutable(process.execPath, [process.env.DEBUG_ADAPTER]),
  });
