// runtimes: node
function convert(String, parseInt) {
  console.log(String?.(1).length, parseInt?.('1').toFixed(1));
}
convert();
convert(String, parseInt);
