/* The kernel maps a program into memory 64 KB at a time. So code that is not run is free only if it
   lies apart from the code that is. This gathers such code by its names, and the first pattern that
   fits counts. One function of a group that does get run costs those 64 KB. */

/* Every run needs these, though they would fit a pattern below. */
SECTIONS {
  .text.common : {
    *(.text.*raw_vec* .text.*drop_in_place* .text.*begin_short_backtrace*)
    *(.text.*keyboard*3key* .text.*keyboard..key..*)
  }
} INSERT AFTER .text;

SECTIONS {
  /* Needed only after a panic, for --help, or for a mistake in the arguments or the settings. */
  .text.rare : {
    *(.text.*3std*backtrace* .text.*5gimli4read* .text.*9addr2line[0-9]*)
    *(.text.*11miniz_oxide[0-9]* .text.*14rustc_demangle[0-9]*)
    *(.text.*help_template* .text.*6output5usage* .text.*anstream* .text.*anstyle*)
    *(.text.*clap_builder5error* .text.*clap_builder..error* .text.*strsim*)
    *(.text.*flt2dec* .text.*dec2flt* .text.*3fmt5float*)
    *(.text.*core..fmt..Debug* .text.*3fmt5Debug* .text.*3fmt8builders*)
    /* Kinds of channel that nothing here makes. */
    *(.text.*4mpmc4zero* .text.*4mpmc5array*)
  }
  /* Not needed in a terminal. */
  .text.window : {
    *(.text.*xclassics_screen* .text.*x11rb* .text.*3xbm* .text.*frontend*window*)
    *(.text.*2ui4font* .text.*2ui6canvas* .text.*3net6parser*)
  }
  /* Needed with sound, with a pad, or to sort a long list. */
  .text.sometimes : {
    *(.text.*4sort6stable* .text.*4sort8unstable* .text.*4sort6shared5pivot* .text.*smallsort*sort?_*)
    *(.text.*frontend*sound* .text.*pulseaudio* .text.*evdevil* .text.*pads*layout*)
  }
} INSERT BEFORE .text;

SECTIONS {
  .rodata.window : { *(.rodata.*3XBM* .rodata.*unicode_ident* .rodata.*dec2flt*) }
} INSERT AFTER .rodata;
