document.getElementById("hand-back").submit();
