import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const built = (file) => fileURLToPath(new URL(`../build-web/${file}`, import.meta.url));

export default defineConfig({
  base: "./",
  resolve: {
    alias: [
      { find: /^ziggurat-hex$/, replacement: built("index.mjs") },
      { find: /^ziggurat-hex\//, replacement: built("") },
    ],
  },
  build: { outDir: built("site"), emptyOutDir: true },
  worker: { format: "es" },
  plugins: [
    VitePWA({
      workbox: {
        globPatterns: ["**/*.{css,html,js,svg,wasm}"],
        maximumFileSizeToCacheInBytes: 8e6,
        clientsClaim: true,
      },
      manifest: {
        name: "ziggurat: play and analyse Hex",
        short_name: "ziggurat",
        theme_color: "#f6f4ef",
        background_color: "#f6f4ef",
        icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
      },
    }),
  ],
});
