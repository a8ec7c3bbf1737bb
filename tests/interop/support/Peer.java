import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.security.*;
import java.security.spec.*;
import java.util.Base64;
import javax.crypto.Cipher;

/** Answers each line "operation algorithm key data [signature]" with base64, or with "!" and an error. */
public class Peer {
  public static void main(String[] args) throws Exception {
    var input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      try {
        System.out.println(Base64.getEncoder().encodeToString(answer(line.split(" "))));
      } catch (GeneralSecurityException error) {
        System.out.println("!" + error);
      }
    }
  }

  static byte[] answer(String[] words) throws GeneralSecurityException {
    var base64 = Base64.getDecoder();
    String operation = words[0], algorithm = words[1];
    byte[] der = base64.decode(words[2]), data = base64.decode(words[3]);
    var factory = KeyFactory.getInstance("RSA");
    boolean secret = operation.equals("decrypt") || operation.equals("sign");
    Key key = secret
        ? factory.generatePrivate(new PKCS8EncodedKeySpec(der))
        : factory.generatePublic(new X509EncodedKeySpec(der));
    if (operation.endsWith("crypt")) {
      var cipher = Cipher.getInstance(algorithm);
      cipher.init(secret ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE, key);
      return cipher.doFinal(data);
    }
    var signature = Signature.getInstance(algorithm);
    if (algorithm.equals("RSASSA-PSS")) {
      signature.setParameter(new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, 32, 1));
    }
    if (secret) signature.initSign((PrivateKey) key);
    else signature.initVerify((PublicKey) key);
    signature.update(data);
    if (secret) return signature.sign();
    if (!signature.verify(base64.decode(words[4]))) throw new SignatureException("wrong signature");
    return new byte[0];
  }
}
