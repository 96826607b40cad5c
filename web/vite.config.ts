import { createHash } from "node:crypto";
import { defineConfig, type Plugin } from "vite";

/**
 * Folds the script and the styles into index.html, so that the page opens from a disk as well as
 * from a server, and gives it a policy that allows no request and no other script.
 */
function singleFile(): Plugin {
  return {
    name: "single-file",
    transformIndexHtml: {
      order: "post",
      handler(html, { bundle }) {
        if (!bundle) return html;
        let [script, styles] = ["", ""];
        for (const [name, file] of Object.entries(bundle)) {
          if (file.type === "chunk") script += file.code.replace(/<(?=\/script|!--)/gi, "\\x3c");
          else if (name.endsWith(".css")) styles += String(file.source);
          else throw new Error(`${name} cannot be folded into the page`);
          Reflect.deleteProperty(bundle, name);
        }
        const hash = (text: string): string =>
          `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
        const policy = [
          "default-src 'none'",
          `script-src ${hash(script)} 'wasm-unsafe-eval'`,
          `style-src ${hash(styles)}`,
          "worker-src blob:",
          "connect-src data:",
          "img-src data: blob:",
        ].join("; ");
        return html
          .replace(/<script type="module".*?<\/script>|<link rel="stylesheet".*?>/g, "")
          .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${policy}">$&`)
          .replace("</head>", () => `<style>${styles}</style></head>`)
          .replace("</body>", () => `<script type="module">${script}</script></body>`);
      },
    },
  };
}

export default defineConfig({
  plugins: [singleFile()],
  // The tests have a page of their own, which is not to be scanned.
  optimizeDeps: { entries: "index.html" },
  assetsInclude: ["**/*.wasm.xz"],
  build: { modulePreload: false, chunkSizeWarningLimit: 1000, reportCompressedSize: false },
});
