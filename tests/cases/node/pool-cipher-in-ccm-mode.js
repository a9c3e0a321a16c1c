const { createCipheriv, createDecipheriv } = require("node:crypto");

const key = Buffer.alloc(16, "key");
function attempt(work) {
  try {
    work();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

for (const [nonceLength, authTagLength, header] of [[7, 4, ""], [12, 16, "to: Ada"], [13, 10, "long".repeat(20000)]]) {
  const nonce = Buffer.alloc(nonceLength, 9);
  const text = "a message of more than one block";
  const cipher = createCipheriv("aes-128-ccm", key, nonce, { authTagLength });
  if (header) cipher.setAAD(Buffer.from(header), { plaintextLength: text.length });
  const secret = cipher.update(text, "utf8", "hex") + cipher.final("hex");
  console.log(secret, cipher.getAuthTag());

  for (const tag of [cipher.getAuthTag(), Buffer.alloc(authTagLength)]) {
    const decipher = createDecipheriv("aes-128-ccm", key, nonce, { authTagLength }).setAuthTag(tag);
    if (header) decipher.setAAD(Buffer.from(header), { plaintextLength: text.length });
    console.log([decipher.update(secret, "hex", "utf8")]);
    attempt(() => decipher.final());
  }
}

const start = (options, nonce = Buffer.alloc(12)) => createCipheriv("aes-128-ccm", key, nonce, options);
attempt(() => start());
attempt(() => start({ authTagLength: 5 }));
attempt(() => start({ authTagLength: 8 }, Buffer.alloc(16)));
attempt(() => start({ authTagLength: 8 }).setAAD(Buffer.from("header")));
attempt(() => {
  const cipher = start({ authTagLength: 8 });
  cipher.update("once");
  cipher.update("twice");
});
