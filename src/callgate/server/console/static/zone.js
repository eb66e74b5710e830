// The console's only script. It tells the server this browser's time zone; without it, times are in UTC.
document.cookie = `callgate_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=${
  document.currentScript.dataset.base
}; max-age=31536000; samesite=lax`;
