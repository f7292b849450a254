// A classic script, because browsers load no modules from file://.
if (location.protocol === "file:") document.getElementById("file-notice").hidden = false;
