const NAMES = String.raw`\.{0,2} ~ \w+\.d logs? tmp temp s?bin lib(?:64)? etc var opt usr home root data mnt media run share local cache
  www firmware modules backups? configs? apps? images uploads downloads scripts class net spool sdcard usb src build crash dumps
  records recordings models nfs \w*disk\d? usb\d sd[a-z]\d? docker mysql journal pi user ssh nginx network systemd system include test`;

/** Last segments of a path that are usually folders. */
export const usualFolders = new RegExp(`^(?:${NAMES.split(/\s+/).join("|")})$`);
