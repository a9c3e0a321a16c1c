function tidy() {
  try {
    throw "unrelated";
  } catch {}
}
async function save() {
  try {
    throw "first";
  } catch (error) {
    throw `wrapped ${error}`;
  } finally {
    tidy();
    await Promise.reject("another").catch(() => {});
  }
}
save().catch((error) => console.log(error));

async function skip() {
  for (const item of [1]) {
    try {
      throw item;
    } catch {
      throw "dropped";
    } finally {
      continue;
    }
  }
  return "done";
}
skip().then((value) => console.log(value));

function cancelled() {
  try {
    try {
      return "returned";
    } finally {
      throw "thrown";
    }
  } finally {
    try {
      tidy();
    } catch {}
  }
}
function overruled() {
  try {
    return 1;
  } finally {
    for (;;) {
      try {
        return 2;
      } finally {
        break;
      }
    }
  }
}
try {
  cancelled();
} catch (error) {
  console.log(error, overruled());
}

function twoDeep() {
  const seen = [];
  for (const step of ["skip", "keep", "stop", "unseen"]) {
    try {
      try {
        if (step === "skip") continue;
        if (step === "never") return "returned";
        if (step === "stop") break;
      } finally {
        seen.push(step);
      }
    } finally {
      seen.push("|");
    }
  }
  return seen.join(" ");
}
console.log(twoDeep());
