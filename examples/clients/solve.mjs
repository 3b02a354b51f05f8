// node solve.mjs API_URL PROBLEM FILE
// Needs `npm install`, AWS_REGION, and: eval "$(aws configure export-credentials --format env)"
import { readFile } from "node:fs/promises";
import { AwsClient } from "aws4fetch";

const [api, problem, file] = process.argv.slice(2);
const aws = new AwsClient({
  accessKeyId: process.env.AWS_ACCESS_KEY_ID,
  secretAccessKey: process.env.AWS_SECRET_ACCESS_KEY,
  sessionToken: process.env.AWS_SESSION_TOKEN,
  region: process.env.AWS_REGION,
  service: "execute-api",
  retries: 5, // on 429 and 5xx, with backoff
});

const reply = await aws.fetch(`${api}/${problem}/solve`, {
  method: "POST",
  headers: { "Content-Type": "text/plain" },
  body: await readFile(file),
});
if (reply.ok) {
  process.stdout.write(await reply.text());
} else {
  console.error(`${reply.status}: ${await reply.text()}`);
  process.exitCode = 1;
}
